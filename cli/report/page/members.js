// Who is in each group, on the page and as a file.

const LISTED_ROWS = 10000;

/** Each row's group, or -1 if it is left out. */
function labelsOf(report, point) {
  const digits = point.labels.length / report.rows;
  return Int32Array.from({ length: report.rows },
    (_, row) => parseInt(point.labels.slice(row * digits, (row + 1) * digits), 36) - 1);
}

function memberCard(selector, name, ids, most, common = []) {
  return element(selector,
    element("h3", name, element("small", counted(ids.length, "row"))),
    common.map(([column, values]) => note(quoted(column), ": ", quoted(values || "none in common"))),
    element("ul", ids.slice(0, most).map((id) => element("li", quoted(id)))),
    ids.length > most && note(`and ${whole(ids.length - most)} more`));
}

function membersSection(report, point) {
  const members = report.groups.map(() => []);
  const leftOut = [];
  const labels = labelsOf(report, point);
  const rows = report.schedule?.rows ?? report.rows; // each may have several places
  for (let row = 0; row < rows; row++) {
    for (let place = row; place < labels.length; place += rows) {
      (labels[place] < 0 ? leftOut : members[labels[place]])?.push(report.ids[row]);
    }
  }
  const most = report.rows > LISTED_ROWS ? Math.ceil(LISTED_ROWS / members.length) : Infinity;
  const title = (name) => element("span", /^\d+$/.test(name) && "Group ", quoted(name));
  return [
    members.length < report.groupCount &&
      note(`These are the first ${whole(members.length)} of ${whole(report.groupCount)} groups.`),
    report.table?.whole === false &&
      note("The table is too large for this page, so a saved CSV has only the ids and groups."),
    element("div.members",
      members.map((ids, g) => memberCard("article.card", title(report.groups[g]), ids, most,
        (point.common ?? []).map(({ name, values }) => [name, values[g]]))),
      leftOut.length > 0 && memberCard("article.card.left-out", "Left out", leftOut, most)),
  ];
}

/** The command wrote both the pieces and the cells, with formulas defused. */
function tableText(report, point) {
  const { pieces, cells } = report.table;
  const labels = labelsOf(report, point);
  return pieces.map((piece, row) => piece + (cells[labels[row]] ?? "")).join("");
}

function saveTable(report, index) {
  const text = tableText(report, report.points[index]);
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = report.points.length > 1 && !report.schedule ? `groups-point-${index + 1}.csv` : "groups.csv";
  link.click();
}
