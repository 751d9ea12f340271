//! Data and measures for training code.
