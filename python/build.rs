//! Lets cargo link the module without maturin, as the tests do.

fn main() {
    pyo3_build_config::add_extension_module_link_args();
}
