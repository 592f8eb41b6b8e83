//! The library's errors as Python's exceptions.

use guardbreak::Error;
use pyo3::prelude::*;

pyo3::import_exception!(guardbreak._error, InputError);

/// Either side's error, so that `?` takes both.
pub enum Failure {
    Input(Error),
    Python(PyErr),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// Its message, for a thread that must not ask for the interpreter.
    pub fn into_text(self) -> String {
        match self {
            Self::Input(error) => error.to_string(),
            Self::Python(_) => "the fights were interrupted".to_owned(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Python(error) => error,
            Failure::Input(error) => {
                let message = error.to_string();
                let (file, line) = error.place.map(|place| (place.file.to_string(), place.line)).unzip();
                InputError::new_err((message, error.cause, error.help, file, line.flatten()))
            }
        }
    }
}
