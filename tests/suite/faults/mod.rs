//! Whatever goes wrong around a run, earlier results stay whole and nothing partial looks complete.
