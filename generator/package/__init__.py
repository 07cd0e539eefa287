"""From a curve and options to a folder: contents, known answers, manifest, writing."""
