"""How people word things in a chat: requests, lists, countries, corrections and small talk.

The patterns match folded text, so they are written in lower case, half-width punctuation and
simplified characters. Folding keeps each character's place, so a match cuts the text as typed.
"""
