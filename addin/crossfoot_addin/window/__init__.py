"""The windows and dialogs. They edit a recipe and show its result, and extract nothing.

So that a window is up at once, only `reader` imports the extractor's heavy stages.
"""
