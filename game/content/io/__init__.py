"""Reading input files: decoding, size limits, schemas, error locations and warnings."""
