// Tables. Each repeats its header on every page that it reaches.

#import "style.typ": *

#let ruled(columns: (), align: left, header: (), dense: false, ..cells) = {
  set text(size: if dense { 9pt } else { 10pt }, number-width: "tabular")
  set par(justify: false, leading: 0.45em)
  set table.cell(breakable: false)
  table(
    columns: columns,
    align: (x, y) => align.at(x) + if y == 0 { bottom } else { top },
    inset: (x: 5pt, y: if dense { 3pt } else { 4.4pt }),
    stroke: (_, y) => if y == 0 { (bottom: 0.7pt + ink) },
    fill: (_, y) => if y > 0 and calc.even(y) { parchment },
    table.header(..header.map(title => text(weight: "semibold", title))),
    ..cells,
    table.hline(stroke: 0.4pt + muted),
  )
}

#let cell(value) = {
  marked(value.marked, plain(value.text))
  if value.aside != "" { text(size: 0.84em, fill: muted, " " + value.aside) }
}

#let figures(part) = {
  let numbers = part.header.len() - part.words.len()
  let long = part.rows.any(row => row.first().text.clusters().len() > 26)
  let wide = part.header.slice(part.words.len()).any(title => title.len() > 12)
  let width = if numbers > 5 or (numbers > 3 and long) or (numbers > 3 and wide) { auto } else if wide { 96pt } else { 72pt }
  // A short table is not broken between pages.
  show: block.with(breakable: part.rows.len() > 20)
  ruled(
    columns: part.words.map(share => share * 1fr) + (width,) * numbers,
    align: (left,) * part.words.len() + (right,) * numbers,
    header: part.header,
    dense: numbers == 0 or part.rows.len() > 40 or (numbers > 5 and long),
    ..part.rows.flatten().map(cell),
  )
}

// A short list reads down its columns. One that may run over a page reads across, and so stays in order.
#let dealt(entries, columns) = {
  if entries.len() > 20 * columns { return entries }
  let depth = calc.ceil(entries.len() / columns)
  range(depth * columns).map(at => entries.at(calc.rem(at, columns) * depth + calc.quo(at, columns), default: []))
}

// One market of the bookmaker's board.
#let market(part) = layout(room => {
  let many-over(letters) = part.prices.filter(((selection, _)) => selection.clusters().len() > letters).len() > part.prices.len() / 3
  let columns = if many-over(56) { 1 } else if many-over(24) { 2 } else { 3 }
  let width = (room.width + 20pt) / columns - 20pt
  let dots = line(length: 100%, stroke: (paint: faint.darken(25%), thickness: 0.6pt, dash: "dotted"))
  let entry((selection, price)) = text(size: 10pt, {
    fitted(selection, width - 12pt - 5pt * price.len())
    box(width: 1fr, inset: (x: 3pt), dots)
    strong(price)
  })
  let terms = text(size: 9pt, style: "italic", fill: muted, plain(part.terms))
  // Terms too long to stand beside the title go under it.
  let head = pad(bottom: 4pt, {
    strong(part.title)
    if part.terms.len() + part.title.len() > 100 { linebreak() } else { h(1fr) }
    terms
  })
  block(breakable: part.prices.len() > 20 * columns, grid(
    columns: (width,) * columns,
    column-gutter: 20pt,
    rows: (auto, 13.5pt),
    align: bottom,
    grid.header(grid.cell(colspan: columns, stroke: (bottom: 0.4pt + muted), head)),
    ..dealt(part.prices.map(entry), columns),
  ))
})

// Every knight's name in full.
#let roll(part) = {
  let columns = if part.names.any(name => (name.text + name.aside).clusters().len() > 22) { 3 } else { 4 }
  let entry(name) = par(leading: 0.35em, hanging-indent: 8pt, cell(name))
  set grid.cell(breakable: false)
  grid(columns: (1fr,) * columns, column-gutter: 12pt, row-gutter: 7pt, ..dealt(part.names.map(entry), columns))
}

// Groups, teams and the like: a titled list of names in each box.
#let lists(part) = {
  set par(justify: false)
  let columns = calc.clamp(part.lists.len(), 2, 4)
  for row in part.lists.chunks(columns) {
    block(breakable: row.any(list => list.names.len() > 20), spacing: 9pt, grid(
      columns: (1fr,) * columns,
      column-gutter: 9pt,
      inset: 9pt,
      ..row.map(list => grid.cell(fill: parchment, stroke: (top: 1.2pt + crimson), {
        if list.title != "" { block(below: 8pt, text(weight: "semibold", label(list.title, fill: crimson))) }
        for name in list.names { block(spacing: 7pt, par(leading: 0.35em, text(size: 10pt, cell(name)))) }
      })),
    ))
  }
}

// Figures to look up by a row and a column. A hairline after every fifth column guides the eye.
#let lookup(part) = block(breakable: false, above: 8pt, below: 10pt, {
  let columns = part.across.len()
  set text(size: if columns > 20 { 7.5pt } else if columns > 15 { 8pt } else { 9pt }, number-width: "tabular")
  let caption(words) = text(size: 8.5pt, style: "italic", fill: muted, words)
  // A few columns are not spread across the page.
  let (whole, each) = if columns < 8 { (auto, 52pt) } else { (1fr, 1fr) }
  grid(
    columns: (11pt, whole),
    row-gutter: 3pt,
    [], align(center, caption(part.across_title)),
    align(horizon, rotate(-90deg, reflow: true, box(width: calc.clamp(13 * (part.down.len() + 1), 58, 200) * 1pt, align(center, caption(part.down_title))))),
    table(
      columns: (auto,) + (each,) * columns,
      align: (x, _) => if x == 0 { right } else { center },
      inset: (x, _) => (x: if x == 0 { 3pt } else { 0pt }, y: if part.down.len() > 20 { 2.5pt } else { 3.1pt }),
      stroke: (x, y) => (
        bottom: if y == 0 { 0.7pt + ink },
        right: if x == 0 { 0.7pt + ink } else if calc.rem(x, 5) == 0 and x < columns { 0.4pt + faint },
      ),
      fill: (_, y) => if y > 0 and calc.even(y) { parchment },
      table.header([], ..part.across.map(strong)),
      ..part.down.zip(part.rows).map(((head, row)) => (strong(head), ..row.map(box))).flatten(),
      table.hline(stroke: 0.4pt + muted),
    ),
  )
})

// Tables for a d20: a row for each situation, with the faces of each choice in bold.
#let rolls(part) = ruled(
  columns: (24pt, 44pt, 82pt, 1fr),
  align: (left,) * 4,
  header: part.header,
  dense: true,
  ..part.rows.map(row => (
    ..row.situation,
    row.choices.map(((faces, choice)) => box[#text(fill: crimson, strong(faces)) #choice#h(7pt)]).join(" "),
  )).flatten(),
)
