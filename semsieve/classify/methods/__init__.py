"""The methods that find candidate classes. Each is a `Ranker`."""
