//! Lists of pages in, and tables of their data out.
