//! Takes the report's text face out of Typst's fonts. The crate offers them only all together, and the binary would
//! otherwise carry 6.6 MB that it never uses.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "pdf")]
    {
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
        // The six styles of Libertinus Serif come first.
        for (number, font) in typst_assets::fonts().take(6).enumerate() {
            std::fs::write(folder.join(format!("text-{number}.otf")), font).expect("the folder is writable");
        }
    }
}
