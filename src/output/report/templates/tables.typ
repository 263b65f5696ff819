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
  if value.marked { text(fill: crimson, strong(plain(value.text))) } else { plain(value.text) }
  if value.aside != "" { text(size: 0.84em, fill: muted, " " + value.aside) }
}

#let figures(part) = {
  let numbers = part.header.len() - part.words.len()
  let long = part.rows.any(row => row.first().text.clusters().len() > 26)
  let width = if numbers > 5 or (numbers > 4 and long) { auto } else { 68pt }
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
  let long = part.prices.filter(((selection, _)) => selection.clusters().len() > 24)
  let columns = if long.len() > part.prices.len() / 3 { 2 } else { 3 }
  let width = (room.width + 20pt) / columns - 20pt
  let dots = line(length: 100%, stroke: (paint: faint.darken(25%), thickness: 0.6pt, dash: "dotted"))
  let entry((selection, price)) = text(size: 10pt, {
    fitted(selection, width - 12pt - 5pt * price.len())
    box(width: 1fr, inset: (x: 3pt), dots)
    strong(price)
  })
  let head = grid(
    columns: (auto, 1fr),
    column-gutter: 20pt,
    inset: (bottom: 4pt),
    align: (left + bottom, right + bottom),
    strong(part.title),
    text(size: 9pt, style: "italic", fill: muted, plain(part.terms)),
  )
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
  let columns = if part.names.any(name => name.clusters().len() > 22) { 3 } else { 4 }
  let entry(name) = par(leading: 0.35em, hanging-indent: 8pt, plain(name))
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
        for name in list.names { block(spacing: 7pt, par(leading: 0.35em, text(size: 10pt, plain(name)))) }
      })),
    ))
  }
}

// A knockout from left to right. A line with no name is there to be written on.
#let bracket(part) = layout(room => {
  let places = part.rounds.first().len()
  let step = if places > 16 { 17pt } else { 19pt }
  let width = calc.min(room.width / (part.rounds.len() + 0.4), 130pt)
  set text(size: 9.5pt)
  block(breakable: false, width: 100%, height: places * step + 18pt, {
    for (round, names) in part.rounds.enumerate() {
      let (x, reach) = if round == 0 { (0pt, 1.4 * width) } else { ((round + 0.4) * width, width) }
      let apart = step * calc.pow(2, round)
      place(dx: x + 4pt, text(size: 9pt, label(part.titles.at(round))))
      for (index, name) in names.enumerate() {
        let y = 18pt + (index + 0.5) * apart + step / 4
        let corner = if names.len() == 1 { 0pt } else if calc.even(index) { apart / 2 } else { -apart / 2 }
        place(dx: x, dy: y, curve(stroke: 0.6pt + muted, curve.line((reach, 0pt)), curve.line((reach, corner))))
        let written = if name == none { text(style: "italic", fill: muted)[bye] } else { fitted(name, reach - 8pt) }
        place(dx: x + 4pt, dy: y - 10pt, box(height: 6.5pt, align(bottom, written)))
      }
    }
  })
})
