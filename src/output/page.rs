//! An answer for people: headings, sentences and tables, for the terminal or as Markdown.

use comfy_table::{CellAlignment, ColumnConstraint, TableComponent, Width, presets};
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};
use unicode_width::UnicodeWidthStr;

use super::export::markdown;
use super::terminal;

/// All its text is plain, and is escaped when the page is rendered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
enum Block {
    Heading(String),
    Paragraph(String),
    List(Vec<String>),
    Grid(Grid),
}

impl Page {
    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Heading(text.into()))
    }

    /// Adds a paragraph.
    pub fn say(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Paragraph(text.into()))
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        let items = strings(items);
        if items.is_empty() { self } else { self.add(Block::List(items)) }
    }

    pub fn grid(&mut self, grid: Grid) -> &mut Self {
        self.add(Block::Grid(grid))
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub fn terminal(&self) -> String {
        self.render(|block| match block {
            Block::Heading(text) => {
                let text = terminal::escape(text);
                format!("{text}\n{}", "═".repeat(text.width().min(WIDTH)))
            }
            Block::Paragraph(text) => wrap(text, "", ""),
            Block::List(items) => lines(items.iter().map(|item| wrap(item, "• ", "  "))),
            Block::Grid(grid) => grid.terminal(),
        })
    }

    pub fn markdown(&self) -> String {
        self.render(|block| match block {
            Block::Heading(text) => format!("## {}", markdown::escape(text)),
            Block::Paragraph(text) => markdown::escape_line(text),
            Block::List(items) => {
                lines(items.iter().map(|item| format!("- {}", markdown::escape_line(item))))
            }
            Block::Grid(grid) => grid.markdown(),
        })
    }

    fn render(&self, block: impl Fn(&Block) -> String) -> String {
        lines(self.blocks.iter().map(|each| block(each) + "\n"))
    }
}

/// Fixed, so that what is printed does not depend on where.
const WIDTH: usize = 100;

fn wrap(text: &str, first: &str, indent: &str) -> String {
    // Lines break only at spaces, so that a flag, a file's name or a price stays whole.
    let options = Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(indent)
        .break_words(false)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(&terminal::escape(text), options)
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}

/// A table for people. Its first column holds words and the rest numbers, unless it is told otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    words: Vec<usize>,
}

impl Grid {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: strings(header), rows: Vec::new(), words: vec![0] }
    }

    /// Names all the columns, counting from 0, that hold words and so are set to the left.
    pub fn words(self, columns: impl IntoIterator<Item = usize>) -> Self {
        Self { words: columns.into_iter().collect(), ..self }
    }

    pub fn row(&mut self, row: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(strings(row));
    }

    fn lay_out(&self, preset: &str, escape: impl Fn(&str) -> String) -> comfy_table::Table {
        let escaped = |row: &Vec<String>| row.iter().map(|text| escape(text)).collect::<Vec<_>>();
        let mut table = comfy_table::Table::new();
        table.load_preset(preset).set_header(escaped(&self.header)).add_rows(self.rows.iter().map(escaped));
        for column in table.column_iter_mut().filter(|column| !self.words.contains(&column.index)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        table
    }

    fn terminal(&self) -> String {
        /// With more columns than this, a narrow gap matters more than an airy one.
        const AIRY: usize = 12;
        let mut table = self.lay_out(presets::NOTHING, |text| terminal::escape(text).into_owned());
        table.set_style(TableComponent::HeaderLines, '─');
        let gap = if self.header.len() > AIRY { 1 } else { 2 };
        let widths = table.column_max_content_widths();
        let room = self.room_for_words(&widths, gap);
        for (column, width) in table.column_iter_mut().zip(widths) {
            let gap = if column.index == 0 { 0 } else { gap };
            column.set_padding((gap, 0));
            if width > room && self.words.contains(&column.index) {
                column.set_constraint(ColumnConstraint::Absolute(Width::Fixed(room + gap)));
            }
        }
        table.trim_fmt()
    }

    /// How wide a column of words may be before its cells go on to a second line. Otherwise one long name
    /// would have the terminal break every row.
    fn room_for_words(&self, widths: &[u16], gap: u16) -> u16 {
        /// Any usual name stays on one line, however wide the table.
        const LEAST: u16 = 32;
        let fits = |&room: &u16| {
            let own = |(column, &width): (usize, &u16)| {
                usize::from(gap)
                    + usize::from(if self.words.contains(&column) { width.min(room) } else { width })
            };
            widths.iter().enumerate().map(own).sum::<usize>() <= WIDTH + usize::from(gap)
        };
        (LEAST..=WIDTH as u16).rfind(fits).unwrap_or(LEAST)
    }

    fn markdown(&self) -> String {
        let mut table: Vec<String> =
            self.lay_out(presets::ASCII_MARKDOWN, markdown::escape).lines().collect();
        if let Some(rule) = table.get_mut(1) {
            let marked = rule.split_terminator('|').skip(1).enumerate().map(|(column, dashes)| {
                if self.words.contains(&column) {
                    format!("{dashes}|")
                } else {
                    format!("{}:|", &dashes[1..])
                }
            });
            *rule = format!("|{}", marked.collect::<String>());
        }
        table.join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page() -> Page {
        let mut grid = Grid::new(["Knight", "Wins"]);
        grid.row(["武田信玄", "61.0%"]);
        grid.row(["Rene\u{301}|*", "<0.1%"]);
        grid.row(["\u{1b}[2J", "9.0%"]);
        let mut page = Page::default();
        page.heading("Joust").grid(grid).say("1. Odo\u{202e}").list(["- one"]);
        page
    }

    #[test]
    fn wide_scripts_line_up_and_codes_are_spelt_out() {
        let expected = "\
Joust
═════

Knight      Wins
────────────────
武田信玄   61.0%
Rene\u{301}|*     <0.1%
\\u{1b}[2J   9.0%

1. Odo\\u{202e}

• - one
";
        assert_eq!(page().terminal(), expected);
    }

    #[test]
    fn markdown_keeps_names_as_text() {
        let expected = "\
## Joust

| Knight      |  Wins |
|-------------|------:|
| 武田信玄    | 61.0% |
| Rene\u{301}\\|\\*    | <0.1% |
| \\\\u{1b}\\[2J |  9.0% |

1\\. Odo\\\\u{202e}

- \\- one
";
        assert_eq!(page().markdown(), expected);
    }

    #[test]
    fn a_long_name_takes_a_second_line_and_the_table_keeps_its_width() {
        let mut grid = Grid::new(["Knight", "Wins"]);
        grid.row([["Montmorency"; 10].join(" "), "61%".into()]);
        grid.row(["Hob", "39%"]);
        let shown = grid.terminal();
        assert_eq!((shown.lines().count(), shown.matches("Montmorency").count()), (5, 10), "{shown}");
        assert_eq!(shown.lines().map(UnicodeWidthStr::width).max(), Some(WIDTH), "{shown}");
    }

    #[test]
    fn long_sentences_wrap_between_words() {
        let wrapped = wrap(&["lance"; 20].join(" "), "• ", "  ");
        assert_eq!(wrapped, format!("• {}\n  {}", ["lance"; 16].join(" "), ["lance"; 4].join(" ")));
    }
}
