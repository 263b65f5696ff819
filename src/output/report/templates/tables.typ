// Tables. Each repeats its header on every page that it reaches.

#import "style.typ": *

#let ruled(columns: (), align: left, header: (), size: 9.5pt, ..cells) = {
  set text(size: size, number-width: "tabular")
  set par(justify: false, leading: 0.45em)
  table(
    columns: columns,
    align: (x, y) => align.at(x) + if y == 0 { bottom } else { top },
    inset: (x: 5pt, y: 4.1pt),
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
  let width = if numbers > 5 { auto } else { 68pt }
  ruled(
    columns: part.words.map(share => share * 1fr) + (width,) * numbers,
    align: (left,) * part.words.len() + (right,) * numbers,
    header: part.header,
    ..part.rows.flatten().map(cell),
  )
}

// Rows dealt down `columns` columns, a page at a time, so that each page reads in order.
#let dealt(rows, columns) = {
  let blank = (none,) * rows.first().len()
  let pages = rows.chunks(columns * 40)
  pages.map(page => {
    let depth = calc.ceil(page.len() / columns)
    range(depth).map(row => range(columns).map(column => page.at(column * depth + row, default: blank)))
  })
}

// One market of the bookmaker's board.
#let market(part) = layout(room => {
  set par(justify: false)
  let longest = calc.max(..part.prices.map(((selection, _)) => selection.clusters().len()))
  let columns = if longest > 24 { 2 } else { 3 }
  let width = (room.width + 20pt) / columns - 20pt
  let entry((selection, price)) = if selection != none {
    let price = strong(price)
    fitted(selection, width - measure(price).width - 8pt)
    box(width: 1fr, inset: (x: 3pt), line(length: 100%, stroke: (paint: faint.darken(25%), thickness: 0.6pt, dash: "dotted")))
    price
  }
  for (index, page) in dealt(part.prices, columns).enumerate() {
    block(breakable: false, above: 13pt, {
      grid(
        columns: (auto, 1fr),
        column-gutter: 20pt,
        align: (left + bottom, right + bottom),
        strong[#part.title#if index > 0 [, continued]],
        text(size: 9pt, style: "italic", fill: muted, plain(part.terms)),
      )
      block(above: 4pt, below: 6pt, line(length: 100%, stroke: 0.4pt + muted))
      set text(size: 10pt)
      grid(columns: (width,) * columns, column-gutter: 20pt, rows: 13.5pt, ..page.map(row => row.map(entry)).flatten())
    })
  }
})

// Every knight's name in full.
#let roll(part) = {
  let columns = if part.names.any(name => name.clusters().len() > 22) { 3 } else { 4 }
  for page in dealt(part.names.map(name => (name,)), columns) {
    let entry(name) = if name != none { par(leading: 0.35em, hanging-indent: 8pt, plain(name)) }
    grid(columns: (1fr,) * columns, column-gutter: 12pt, row-gutter: 7pt, ..page.flatten().map(entry))
  }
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
  let step = if places > 16 { 17pt } else { 21pt }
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
