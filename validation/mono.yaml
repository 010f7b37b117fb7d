# A row for each monolingual sentence. docs/validation.md lists the columns.
name: mono
expectations:
  - id: complete
    description: No cell is missing.
    notes: Build again.
    type: expect_column_values_to_be_in_set
    kwargs: {column: incomplete, value_set: [false]}

  - id: no-empty-side
    description: Each side has a word.
    notes: Mend the source, or tighten the recipe's filters.
    type: expect_column_values_to_be_null
    kwargs: {column: empty_side}

  - id: ottoman-script
    description: The Ottoman side is in Arabic script alone.
    notes: Check that no columns are swapped. Mend the source, or tighten the recipe's filters.
    type: expect_column_values_to_be_null
    kwargs: {column: not_ottoman}

  - id: latin-script
    description: Latin text has no Arabic letters, and no look-alikes from other scripts.
    notes: Check that no columns are swapped. Mend the source, or tighten the recipe's filters.
    type: expect_column_values_to_be_null
    kwargs: {column: not_latin}

  - id: other-scripts
    description: Latin text quotes no Greek, Cyrillic or other script.
    notes: Mend the source, or tighten the recipe's filters.
    severity: warning
    type: expect_column_values_to_be_null
    kwargs: {column: other_script}

  - id: no-control-characters
    description: There are no control, direction or replacement characters.
    notes: Mend the source, or tighten the recipe's filters.
    type: expect_column_values_to_be_null
    kwargs: {column: not_text}

  - id: unicode-form
    description: Text is in Unicode form NFC, with no ligatures or presentation forms.
    notes: Normalise the text to NFC, and presentation forms to plain letters.
    type: expect_column_values_to_be_null
    kwargs: {column: not_composed}

  - id: decoding
    description: No text was read in the wrong encoding.
    notes: Save the source again as UTF-8, from a copy that is still sound.
    type: expect_column_values_to_be_null
    kwargs: {column: misdecoded}

  - id: no-lost-letters
    description: Few rows have a question mark inside a word, as a lossy encoding leaves.
    notes: Save the source again as UTF-8, from a copy that is still sound.
    type: expect_column_values_to_be_in_set
    kwargs: {column: lost_letters, value_set: [false], mostly: 0.98}
    meta: {forgive: 2}

  - id: ottoman-matches
    description: The Ottoman side has the consonants of the Latin side.
    notes: Check that no side is shifted, cut or swapped.
    type: expect_column_values_to_be_between
    kwargs: {column: ottoman_mismatch, max_value: 0.15}

  - id: ottoman-words
    description: The Ottoman side has a word for each word of the Latin side.
    notes: Build again.
    type: expect_column_values_to_be_between
    kwargs: {column: ottoman_words_lost, max_value: 0}

  - id: ottoman-numbers
    description: The Ottoman side has the numbers of the Latin side.
    notes: Mend the source, or tighten the recipe's filters.
    type: expect_column_values_to_be_null
    kwargs: {column: ottoman_numbers}

  - id: guessed-range
    description: The share of guessed words is from 0 to 1.
    notes: Build again.
    type: expect_column_values_to_be_between
    kwargs: {column: guessed, min_value: 0, max_value: 1}

  - id: no-duplicates
    description: No sentence stands twice.
    notes: Build again.
    type: expect_column_values_to_be_in_set
    kwargs: {column: repeat, value_set: [false]}

  - id: no-leakage
    description: No sentence is a copy, or near copy, of one in valid or test.
    notes: Build again with `--mono`, or run `corpus-forge mono` with `--holdout`.
    type: expect_column_values_to_be_in_set
    kwargs: {column: held_out, value_set: [false]}
