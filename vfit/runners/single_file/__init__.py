"""Native runs: switched builds, the fork server and the search for inputs."""
