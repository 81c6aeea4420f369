"""The list of Packs (`screen`), and the Pack builder (`builder`) with its parts."""
