name: Colon
about: Note: this breaks                # error: colon in plain text
