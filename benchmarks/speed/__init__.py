"""`make bench`: each feature timed through the interface that users call, beside its peers."""
