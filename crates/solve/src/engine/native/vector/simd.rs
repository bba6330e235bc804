//! The choice of vector path, made at run time so that one binary is fast everywhere.

#![allow(unsafe_code)]

use std::ffi::OsString;

use super::Task;
use super::portable::Portable;

const CAP_VARIABLE: &str = "UNICA_SIMD";

/// The names of the vector paths, widest first.
const NAMES: [&str; 3] = ["avx512", "avx2", "portable"];

/// A vector path that this processor can run: [`Simd::supported`] is the only source of them.
#[derive(Clone, Copy, Debug)]
pub struct Simd(Instructions);

/// Each has its place in [`NAMES`] as its value.
#[derive(Clone, Copy, Debug)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512 = 0,
    #[cfg(target_arch = "x86_64")]
    Avx2 = 1,
    Portable = 2,
}

#[derive(Debug, thiserror::Error)]
#[error("{CAP_VARIABLE} is {0:?}; set it to avx512, avx2 or portable")]
pub struct UnknownPath(OsString);

impl Simd {
    const PORTABLE: Simd = Simd(Instructions::Portable);

    /// The paths that this processor can run, widest first.
    pub fn supported() -> impl Iterator<Item = Simd> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            super::avx512::is_supported().then_some(Simd(Instructions::Avx512)),
            #[cfg(target_arch = "x86_64")]
            super::avx2::is_supported().then_some(Simd(Instructions::Avx2)),
            Some(Simd::PORTABLE),
        ];
        paths.into_iter().flatten()
    }

    /// The widest supported path that `UNICA_SIMD` allows.
    pub fn from_environment() -> Result<Simd, UnknownPath> {
        let cap = std::env::var_os(CAP_VARIABLE).filter(|cap| !cap.is_empty()).unwrap_or(NAMES[0].into());
        let widest = NAMES.iter().position(|&name| cap == name).ok_or(UnknownPath(cap))?;
        Ok(Simd::supported().find(|path| path.0 as usize >= widest).unwrap_or(Simd::PORTABLE))
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    pub(in super::super) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `supported` found the instructions that this entry point is compiled for.
            Instructions::Avx512 => unsafe { super::avx512::run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `supported` found the instructions that this entry point is compiled for.
            Instructions::Avx2 => unsafe { super::avx2::run(task) },
            Instructions::Portable => task.run::<Portable>(),
        }
    }
}

impl Default for Simd {
    /// Chooses the path that the environment allows. An unknown cap allows only the portable path.
    fn default() -> Simd {
        Simd::from_environment().unwrap_or(Simd::PORTABLE)
    }
}
