// The verdict, the headline figures, the concordance, the rules and the command.

const MEASURE_NAMES = {
  diversity: "Diversity",
  average_diversity: "Average diversity",
  dispersion: "Dispersion",
  variance: "Variance",
  kplus: "k-plus",
  total: "Mixed less similar",
};

const AIMS = {
  front: "diversity and dispersion",
  diversity: "diversity",
  dispersion: "dispersion",
  variance: "equal means (variance)",
  kplus: "equal means and spreads (k-plus)",
  balance: "balance in every column",
};

// The objectives that match the groups' columns, and leave the distances aside.
const MATCHING = ["variance", "kplus", "balance"];

// Past this, "within 90% of the best" would read as praise.
const WIDE_GAP = 0.2;

const valueOf = (point, measure) => point.values[measure] ?? point.estimates[measure];

/** Gives a function that writes a point's value, with the digits that tell the points apart. */
function measureWriter(report, measure) {
  const digits = digitsFor(report.points.map((point) => valueOf(point, measure)));
  const sign = measure === "dispersion" ? "≤ " : "≈ ";
  return (point) => {
    if (valueOf(point, measure) == null) return NONE;
    return (measure in point.values ? "" : sign) + significant(valueOf(point, measure), digits);
  };
}

/** Rounded up, because it is a guarantee. */
function gapText(gap) {
  const unit = 10 ** (Math.floor(Math.log10(gap)) - 1);
  return percent(Math.max(Math.ceil(gap / unit) * unit, 1e-8));
}

function proofLine(report, point, measure) {
  // The bounds hold only for partitions that keep the rules.
  const gap = report.outcome === "broken" ? null : point.gaps[measure];
  if (measure in point.estimates && !(measure in point.values)) {
    return element("p", "estimated from a sample of rows");
  }
  if (!(measure in point.values)) return element("p", "no value for this run");
  if (gap === 0) return element("p", element("span.good", "proved optimal"), report.provedFor);
  if (gap == null) return null;
  return element("p", gap > WIDE_GAP
    ? `the proved limit${report.provedFor} is ${significant(report.bounds[measure], 4)}`
    : `within ${gapText(gap)} of the best possible${report.provedFor}`);
}

function verdictLine({ kind, text }) {
  return element(`p.${kind}`, kind === "warning" && element("b.bad", "Warning: "), quoted(text));
}

const tile = (name, value, line) => element("div.tile", element("h3", name), value, line);

function balanceTile(report, { balance, verdict }) {
  const warned = verdict.filter(({ kind }) => kind === "warning").length > 0;
  const varying = balance.map(({ values }) => values).filter(({ imbalance }) => imbalance != null);
  const better = varying.filter(({ imbalance, expected }) => expected > CLEARLY * imbalance);
  const among = report.columns.length < report.columnCount ? "columns shown" : "columns";
  return varying.length > 0 && tile("Balance",
    element(warned ? "b.bad" : "b", `${better.length} of ${varying.length}`),
    element("p", `${among} beat the average random split`, warned && ", but see the warnings"));
}

const brokenWord = (report) => (report.outcome === "relaxed" ? "bent" : "broken");

function rulesTile(report) {
  const rules = report.rules.filter((rule) => !rule.wish);
  const broken = rules.reduce((sum, rule) => sum + rule.broken, 0);
  const value = broken ? element("b.bad", `${whole(broken)} ${brokenWord(report)}`) : element("b", "All kept");
  return rules.length > 0 && tile("Sizes and rules", value, element("p", "checked one by one"));
}

function tiles(report, point) {
  const measures = MATCHING.includes(report.objective)
    ? [report.objective].filter((name) => name in MEASURE_NAMES)
    : [report.diversity, "dispersion"];
  return [
    report.hasFeatures && measures.map((measure) => tile(MEASURE_NAMES[measure],
      element("b", measureWriter(report, measure)(point)), proofLine(report, point, measure))),
    point.balance && balanceTile(report, point),
    rulesTile(report),
  ];
}

function headline(report) {
  const groups = counted(report.groupCount, "group");
  const { kind, count, rows } = report.schedule ?? {};
  if (kind === "each") return `${counted(rows, "row")}, each in ${count} of ${groups}`;
  const pool = report.placed < report.rows ? `${whole(report.placed)} of ` : "";
  return `${kind ? `${counted(count, "round")} of ` : ""}${pool}${counted(report.rows, "row")} in ${groups}`;
}

function jobLine(report) {
  const aim = report.similar ? "groups that are alike inside" : AIMS[report.objective];
  const job = report.stop === "scored" ? "a given assignment, scored" : `split for ${aim}`;
  const draws = report.draws > 1 ? ` · the first of ${whole(report.draws)} draws` : "";
  if (!report.hasFeatures) return [quoted(report.file), ` · no column to compare the rows by${draws}`];
  return [quoted(report.file), ` · ${job} · ${report.distance} distances${draws}`];
}

function concordance(report) {
  const heading = element("b", "Concordance. ");
  if (report.stop === "scored") {
    return element("p", heading, "A given assignment is one point, so it cannot show how far the two objectives agree. Splitting the same table gives the whole front.");
  }
  if (report.objective !== "front") {
    return element("p", heading, `This search was for ${AIMS[report.objective]} alone, so it cannot show how far diversity and dispersion agree.`);
  }
  const proved = report.outcome === "optimal" ? ` The whole front is proved the best possible${report.provedFor}.` : "";
  if (report.points.length === 1) {
    return element("p", heading, "The two objectives agree: of the partitions found, this one is best on both.", proved);
  }
  return element("p", heading,
    "The most diverse point (1) gives up ", element("b", percent(report.dispersionLoss)),
    ` of the best dispersion found. The most dispersed (${report.points.length}) gives up `,
    element("b", percent(report.diversityLoss)), " of the best diversity.", proved);
}

function ruleCheck(report, rule, point) {
  if (rule.wish && inRounds(report)) return element("td", "A wish: counted among the repeats");
  if (rule.wish) {
    const repeats = point.values.repeats ?? 0;
    return element(repeats ? "td" : "td.good", `A wish: ${counted(repeats, "pair")} met again`);
  }
  if (rule.broken === 0) return element("td.good", "✓ Kept");
  return element("td.bad", `✗ ${whole(rule.broken)} ${brokenWord(report)}`);
}

function rulesSection(report, point) {
  const row = (rule) => element("tr", element("th", element("code", quoted(rule.text))),
    element("td.number", whole(rule.count)), ruleCheck(report, rule, point));
  const unlisted = report.findingCount - report.findings.length;
  return [
    report.rules.length === 0 ? note("No sizes or rules were given.") : element("table.rules",
      headings(element("th", "Given as"), element("th.number", "Conditions"), element("th.number", "Check")),
      element("tbody", report.rules.map(row))),
    report.findings.length > 0 && element("ul.findings",
      report.findings.map((finding) => element("li", quoted(finding))),
      unlisted > 0 && element("li", `and ${whole(unlisted)} more`)),
  ];
}

function reproduceSection(report, index) {
  const command = report.command + (index === report.chosen ? "" : ` --pick ${index + 1}`);
  const cutShort = report.timed || report.stop === "cancelled";
  return [
    element("pre", command.match(/[^ ]+ */g).map((word) => element("span", word))),
    element("p.note", `anticlust ${report.version} · seed ${report.seed}`),
    report.table?.whole && element("p.note.screen", "This file holds every cell of the input table, so that it can save any partition."),
    cutShort && note("This search was ended by the clock or by hand, so another run may find other groups."),
  ];
}
