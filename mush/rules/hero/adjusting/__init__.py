"""What adjustment powers act on, and the points that they leave."""
