"""Reading input files: text, JSON, images, names, size limits, schemas, errors and warnings."""
