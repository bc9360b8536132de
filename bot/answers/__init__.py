"""Texts, hints, a model and a chat's corrections in; verdicts out.

Every surface gets its answers here. It touches neither the store nor the network, so a thread or a
worker process can run it.
"""
