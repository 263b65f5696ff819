// Colours and small pieces of type that every page shares.

#let ink = rgb("#212126")
#let muted = rgb("#5f6169")
#let faint = rgb("#d9d4c7")
#let parchment = rgb("#fbf6e9")
#let crimson = rgb("#8b1e26")
#let azure = rgb("#3870a6")
#let navy = rgb("#183060")
#let gold = rgb("#d9a441")

// A user's text. A word too long for any column may break after a dot, as in a rule's key, or else anywhere, and
// gains no hyphen. That would turn a right-to-left word round, so such a word stays whole.
#let plain(words) = {
  // The pattern is slow to compile, and few reports need it.
  if words.len() < 24 or words.split().all(word => word.len() < 24) { return words }
  let overlong = regex("[^\s\p{Hebrew}\p{Arabic}]{24,}")
  if overlong in words {
    let piece(letters) = if letters.len() < 24 { box(letters) } else { letters.clusters().map(box).join() }
    show overlong: word => word.text.replace(".", ".\n").split("\n").map(piece).join()
    words
  } else { words }
}

// `words` on one line of `width`: set smaller if that is enough, and otherwise less its middle.
#let fitted(words, width) = context {
  let natural = measure(words).width
  if natural <= width { return box(words) }
  set text(size: calc.max(0.8, 0.99 * (width / natural)) * 1em)
  context {
    if measure(words).width <= width { return box(words) }
    // Whole words go if that leaves a title, a name and the last word.
    let parts = words.split(" ")
    for kept in range(2, parts.len() - 1).rev() {
      let line = parts.slice(0, kept).join(" ") + "… " + parts.last()
      if measure(line).width <= width { return box(line) }
    }
    let letters = words.clusters()
    let kept = calc.min(letters.len(), calc.ceil(letters.len() * (width / measure(words).width)) + 2)
    let line = words
    while kept > 3 and measure(line).width > width {
      kept -= 1
      let tail = calc.quo(kept, 3)
      line = letters.slice(0, kept - tail).join().trim() + "…" + letters.slice(-tail).join().trim()
    }
    box(line)
  }
}

// A player's knight stands out wherever he is named.
#let marked(is-marked, body) = if is-marked { text(fill: crimson, weight: "semibold", body) } else { body }

#let label(body, fill: muted) = text(fill: fill, tracking: 0.04em, smallcaps(body))

#let small-print(body) = {
  set par(justify: false, leading: 0.5em)
  text(size: 8.5pt, fill: muted, body)
}

#let meter(share, width: 100%, height: 3pt, fill: azure) = box(
  width: width,
  height: height,
  fill: faint.lighten(45%),
  place(left, rect(width: 100% * share, height: height, fill: fill)),
)
