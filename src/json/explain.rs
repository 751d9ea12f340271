//! Explanations and reviews.
