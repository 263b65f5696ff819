// The report. All that it says arrives in `sys.inputs` as values, so no name is ever read as markup.

#import "style.typ": *
#import "cover.typ": masthead, summary
#import "sheets.typ": bracket, cards, groups
#import "tables.typ": figures, lists, lookup, market, roll, rolls

#let report = sys.inputs.report

#set document(title: report.title, date: none)
#set text(font: report.fonts, size: 10.5pt, fill: ink, lang: "en", region: "gb", hyphenate: false)
#set par(leading: 0.58em, spacing: 0.95em)
#set strong(delta: 200)

#let past-the-cover(body) = context if here().page() > 1 { text(size: 9pt, fill: muted, body) }
#set page(
  paper: report.paper,
  margin: (x: 20mm, top: 19mm, bottom: 22mm),
  footer: past-the-cover(grid(
    columns: (1fr, auto),
    label(fitted(report.title, 140mm)),
    context [Page #here().page() of #counter(page).final().first()],
  )),
)

#show heading.where(level: 1): it => block(above: 30pt, below: 13pt, sticky: true, width: 100%, {
  text(size: 21pt, weight: "semibold", fill: crimson, it.body)
  block(above: 8pt, line(length: 100%, stroke: 0.8pt + crimson))
})
#show heading.where(level: 2): it => block(above: 19pt, below: 9pt, sticky: true, {
  text(size: 13pt, weight: "semibold", it.body)
})

#let chart(part) = block(breakable: false, above: 12pt, below: 8pt, layout(room => {
  // A chart may be taller than its share of the page, but never than the page.
  let width = calc.min(room.width, room.height * 0.8 * part.aspect)
  set text(font: ("DejaVu Sans", ..report.fonts))
  image(bytes(part.svg), format: "svg", width: width, alt: part.alt)
}))

#let finding(part) = block(breakable: false, spacing: 13pt, inset: (left: 11pt, y: 2pt), stroke: (left: 1.5pt + crimson), {
  [#strong(part.lead) #plain(part.text)]
  if part.remarks != "" { block(above: 7pt, text(size: 9.5pt, fill: muted, plain(part.remarks))) }
})

#let command(part) = block(width: 100%, fill: parchment, inset: 9pt, {
  show regex("--[a-z-]+"): box
  text(font: ("DejaVu Sans Mono", ..report.fonts), size: 8.5pt, ligatures: false, plain(part.text))
})

#let setters = (
  masthead: _ => masthead(report),
  summary: part => { summary(report, part); pagebreak() },
  section: part => {
    if part.fresh { pagebreak(weak: true) }
    heading(part.title)
  },
  page_break: _ => pagebreak(weak: true),
  heading: part => heading(level: 2, plain(part.text)),
  text: part => par(plain(part.text)),
  // What introduces a table or a chart stays with it.
  lead: part => block(sticky: true, plain(part.text)),
  note: part => block(above: 7pt, small-print(plain(part.text))),
  table: figures,
  grid: lookup,
  chart: chart,
  market: part => block(above: 19pt, market(part)),
  roll: roll,
  rolls: rolls,
  lists: lists,
  bracket: bracket,
  groups: groups,
  cards: cards,
  finding: finding,
  command: command,
)

#for (part, next) in report.parts.zip(report.parts.slice(1) + ((kind: none),)) {
  let body = setters.at(part.kind)(part)
  // A note stays on the page of the bracket or the short table that it explains.
  let is-whole = part.kind == "bracket" or (part.kind == "table" and part.rows.len() <= 20)
  if next.kind == "note" and is-whole { block(sticky: true, body) } else { body }
}
