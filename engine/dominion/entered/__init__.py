"""What a player has entered on the page, and each thing that they can do to it.

A field's name is its name in links, and its default is what a link without it means. Nothing here
refuses a value until it is turned into a solver's input, so nothing entered is lost.
"""
