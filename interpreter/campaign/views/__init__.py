"""All that a shell gets of a campaign: plain records, with no words of any language and nothing that can change it."""
