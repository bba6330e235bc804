//! Tells the compiler where `encodings/` is. The link beside this file brings that folder into a package. A
//! checkout on Windows may have a plain file in place of the link, and then the folder at the top is used.

use std::path::Path;

fn main() {
    let folder = if Path::new("encodings").is_dir() { "encodings" } else { "../../encodings" };
    println!("cargo::rustc-env=UNICA_ENCODINGS={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
