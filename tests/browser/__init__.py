"""Tests in real browsers. As a package, they can share a browser that ends when the last of them has run."""
