// What is written on at the table: brackets, group grids and match cards.
#import "style.typ": *

// A bracket from left to right. A line with no name is there to be written on.
#let bracket(part) = layout(room => {
  let step = if part.rows > 16 { 17pt } else { 20pt }
  let width = calc.min(room.width / (part.columns.len() + 0.2), 130pt)
  set text(size: if width < 75pt { 8pt } else { 9.5pt })
  block(breakable: false, width: 100%, height: part.rows * step + 20pt, {
    for (column, lines) in part.columns.enumerate() {
      let (x, reach) = if column == 0 { (0pt, 1.2 * width) } else { ((column + 0.2) * width, width) }
      place(dx: x + 4pt, text(size: 0.92em, label(fitted(part.titles.at(column), reach - 6pt))))
      for own in lines {
        let y = 18pt + (own.row + 0.75) * step
        let corner = (own.joins - own.row) * step
        place(dx: x, dy: y, curve(stroke: 0.6pt + muted, curve.line((reach, 0pt)), curve.line((reach, corner))))
        let room = reach - 8pt - 6pt * own.score.len()
        let written = if own.name == none { text(style: "italic", fill: muted)[bye] } else { fitted(own.name, room) }
        place(dx: x + 4pt, dy: y - 10pt, box(width: reach - 7pt, height: 6.5pt, align(bottom, {
          written
          h(1fr)
          text(fill: crimson, own.score)
        })))
      }
    }
  })
})

// One group: a row and a numbered column for each knight, and a square for each match.
#let group(own, width) = {
  let knights = own.rows.len()
  let square = calc.min(30pt, (width - 112pt) / knights)
  let name = width - knights * square - 26pt
  set text(size: 9pt)
  let result(value) = if value == none { table.cell(fill: faint)[] } else {
    text(size: if square < 28pt { 6.5pt } else { 7.5pt }, par(leading: 0.25em, value))
  }
  let row((number, row)) = (
    [#text(fill: muted, str(number)) #fitted(row.name, name - 20pt)],
    ..row.squares.map(result),
    strong(row.points),
  )
  table(
    columns: (name,) + (square,) * knights + (26pt,),
    rows: (15pt, 21pt),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x, _) => (x: if x == 0 { 3pt } else { 0pt }, y: 0pt),
    stroke: (_, y) => if y > 0 { 0.5pt + muted },
    table.header(
      text(weight: "semibold", label(own.title, fill: crimson)),
      ..range(1, knights + 1).map(number => text(fill: muted, str(number))),
      text(fill: muted)[Pts],
    ),
    ..own.rows.enumerate(start: 1).map(row).flatten(),
  )
}

// `items` in rows of `columns`, none of which is broken between pages.
#let tiled(items, columns, gutter, draw) = for row in items.chunks(columns) {
  block(breakable: false, spacing: gutter, layout(room => {
    let width = (room.width + gutter) / columns - gutter
    grid(columns: (width,) * columns, column-gutter: gutter, ..row.map(item => draw(item, width)))
  }))
}

#let groups(part) = {
  let is-small = part.groups.len() > 1 and part.groups.first().rows.len() <= 4
  tiled(part.groups, if is-small { 2 } else { 1 }, 12pt, group)
}

#let match-card(card, width) = block(width: 100%, inset: 8pt, fill: parchment, stroke: (top: 1.2pt + crimson), {
  set par(justify: false, leading: 0.4em)
  let side(own) = (
    {
      let name = if own.player == "" { own.name } else { own.name + " (" + own.player + ")" }
      block(below: 4pt, text(weight: "semibold", fill: if own.player == "" { ink } else { crimson }, fitted(name, width - 84pt)))
      text(size: 9pt, plain(own.needs))
    },
    own.chance,
    rect(width: 24pt, height: 19pt, fill: white, stroke: 0.5pt + muted),
  )
  block(below: 7pt, text(size: 9pt)[#label(card.title, fill: crimson) #h(1fr) #text(fill: muted, plain(card.note))])
  grid(
    columns: (1fr, 32pt, 24pt),
    align: (left + horizon, right + horizon, horizon),
    gutter: 6pt,
    ..card.sides.map(side).flatten(),
  )
})

#let cards(part) = tiled(part.cards, 2, 9pt, match-card)
