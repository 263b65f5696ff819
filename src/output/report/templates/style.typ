// Colours and small pieces of type that every page shares.

#let ink = rgb("#212126")
#let muted = rgb("#5f6169")
#let faint = rgb("#d9d4c7")
#let parchment = rgb("#fbf6e9")
#let crimson = rgb("#8b1e26")
#let azure = rgb("#3870a6")
#let navy = rgb("#183060")
#let gold = rgb("#d9a441")

// A user's text. A word too long for any column may break anywhere, and gains no hyphen. That would
// turn a right-to-left word round, so such a word stays whole.
#let plain(words) = {
  // The pattern is slow to compile, and few reports need it.
  if words.len() < 24 or words.split().all(word => word.len() < 24) { return words }
  let overlong = regex("[^\s\p{Hebrew}\p{Arabic}]{24,}")
  if overlong in words {
    show overlong: word => word.text.clusters().map(box).join()
    words
  } else { words }
}

// `words` on one line of `width`: set smaller if that is enough, and otherwise less its middle.
#let fitted(words, width) = context {
  let natural = measure(words).width
  if natural <= width { return box(words) }
  set text(size: calc.max(0.8, 0.99 * (width / natural)) * 1em)
  context {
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
