//! A report claims no more than is proven.
