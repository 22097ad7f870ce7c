"""What can be said of a report only once its cells are typed."""
