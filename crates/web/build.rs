//! Tells the compiler where `samples/` is. The link beside this file brings that folder into a package. A
//! checkout on Windows may have a plain file in place of the link, and then the folder at the top is used.

use std::path::Path;

fn main() {
    let folder = if Path::new("samples").is_dir() { "samples" } else { "../../samples" };
    println!("cargo::rustc-env=UNICA_SAMPLES={folder}");
    println!("cargo::rerun-if-changed=page");
}
