// Fills the page, and fills it again for each front point that is picked.

const report = JSON.parse(find("#data").textContent);
const CLICK_REACH = 30; // pixels
let shown = report.chosen;

function fillSection(id, content) {
  const heading = find(`#${id} h2`);
  heading.querySelector("small")?.remove();
  if (report.points.length > 1) heading.append(element("small", `${inRounds(report) ? "round" : "point"} ${shown + 1}`));
  fill(find(`#${id} .content`), content);
}

function leftOutNote(what) {
  return note(`To keep this file small, it leaves out this point's ${what}. `,
    "The command at the end of the page gives them.");
}

function showBalance({ balance, verdict = [] }) {
  if (!report.columns) return;
  fillSection("imbalance", balance ? imbalanceSection(report, balance, verdict) : leftOutNote("figures"));
  fillSection("distributions", balance ? distributionSection(report, balance) : leftOutNote("charts"));
}

function showMembers(point) {
  const tooMany = note(`To keep this file small, it leaves out the members of the groups: there are ${whole(report.rows)} rows. They are in the table that the command reads or writes.`);
  const absent = report.ids ? leftOutNote("members") : tooMany;
  if (listsAllRounds(report)) fill(find("#members .content"), allRoundsSection(report));
  else fillSection("members", point.labels ? membersSection(report, point) : absent);
  find("#save").disabled = !point.labels;
}

function show(index) {
  shown = index;
  const point = report.points[index];
  for (const dot of document.querySelectorAll(".point")) {
    dot.classList.toggle("shown", Number(dot.dataset.point) === index);
  }
  find("#plot svg")?.append(...document.querySelectorAll(".point.shown")); // above its neighbours
  find("#pick").value = index;
  find("#previous").disabled = index === 0;
  find("#next").disabled = index === report.points.length - 1;
  const which = report.points.length > 1 && !report.schedule && ` · front point ${index + 1} of ${report.points.length}`;
  fill(find("#job"), jobLine(report), which);
  fill(find("#verdict"), (point.verdict ?? []).map(verdictLine),
    (point.wishes ?? []).map((text) => element("p.wish", quoted(text))));
  fill(find("#tiles"), tiles(report, point));
  showBalance(point);
  showMembers(point);
  if (report.schedule) return;
  fillSection("rules", rulesSection(report, point));
  fillSection("reproduce", reproduceSection(report, index));
}

/** The point under the pointer or else the nearest, so that a crowded front is easy to hit. */
function clickedPoint(event) {
  let nearest = event.target.closest(".point");
  let reach = nearest && event.detail === 0 ? 0 : CLICK_REACH;
  for (const dot of document.querySelectorAll(".point")) {
    const { x, y, width, height } = dot.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    if (distance < reach) [nearest, reach] = [dot, distance];
  }
  return nearest;
}

function pointOptions() {
  if (report.schedule) return report.points.map((_, round) => new Option(`Round ${round + 1}`, round));
  const [diversity, dispersion] = [report.diversity, "dispersion"].map((m) => measureWriter(report, m));
  return report.points.map((point, index) => new Option(
    `Point ${index + 1}: diversity ${diversity(point)}, dispersion ${dispersion(point)}` +
    (index === report.chosen ? " (chosen)" : ""), index));
}

function start() {
  document.title = `${headline(report)}: ${report.file}`;
  document.body.classList.toggle("one-point", report.points.length === 1);
  fill(find("#headline"), headline(report));
  fill(find("#pick"), pointOptions());
  fill(find("#concordance"), concordance(report));
  find("#averaged").hidden = report.diversity !== "average_diversity";
  find("#imbalance").hidden = find("#distributions").hidden = !report.columns;
  if (MATCHING.includes(report.objective)) find("#imbalance").before(find("#distributions"));
  find("#save").hidden = !report.table;
  if (report.schedule) {
    startSchedule(report);
    fill(find("#whole"), element(report.schedule.flawed ? "p.asked" : "p.answer", report.schedule.text));
    fill(find("#rules .content"), rulesSection(report, report.points[0]));
    fill(find("#reproduce .content"), reproduceSection(report, report.chosen));
  } else {
    for (const id of ["#schedule", "#pairings"]) find(id).remove();
  }

  find("#plot").addEventListener("click", (event) => {
    const dot = clickedPoint(event);
    if (dot) show(Number(dot.dataset.point));
  });
  find("#pick").addEventListener("change", (event) => show(Number(event.target.value)));
  find("#previous").addEventListener("click", () => show(shown - 1));
  find("#next").addEventListener("click", () => show(shown + 1));
  find("#save").addEventListener("click", () => saveTable(report, shown));
  show(report.chosen);
}

start();
