//! Goes through a site, page by page.
