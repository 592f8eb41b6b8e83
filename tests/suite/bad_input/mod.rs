//! Broken, oddly saved and oversized files get the right answer or a message, never a panic.
