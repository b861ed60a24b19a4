"""What every page needs: what is served, who may ask, and how a request is read."""
