"""Information panels that several screens share: Model cards, previews, log and Tick track."""
