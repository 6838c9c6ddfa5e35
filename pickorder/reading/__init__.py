"""From bytes, or rows of integers, to a table of checked columns.

`bulk` takes clean files, fast, and declines all others. `forgiving` takes what people really
save, and words every refusal. `strict` is for `validate`, and `rows` for the library.
"""
