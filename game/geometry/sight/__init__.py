"""Line of sight and Cover (T4, T5), and visibility polygons."""
