# One row of figures about the whole corpus. docs/validation.md lists the columns.
name: corpus
expectations:
  - id: accounted-for
    description: Every sentence of both editions is in a pair or in the rejects.
    notes: Build again.
    type: expect_column_values_to_be_null
    kwargs: {column: unaccounted}

  - id: mono-accounted-for
    description: Every monolingual sentence is in a shard or in the rejects.
    notes: Build again.
    type: expect_column_values_to_be_null
    kwargs: {column: mono_unaccounted}

  - id: has-train
    description: Train has pairs.
    notes: Lower split.valid and split.test in the recipe.
    type: expect_column_values_to_be_between
    kwargs: {column: train, min_value: 1}

  - id: has-held-out
    description: Valid and test have pairs, if the recipe asks for some.
    notes: Give split.valid and split.test as numbers of pairs in the recipe.
    severity: warning
    type: expect_column_values_to_be_null
    kwargs: {column: empty_splits}

  - id: has-mono
    description: The monolingual corpus has sentences.
    notes: See the reasons in rejects.parquet, and loosen the recipe's filters.
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: mono_sentences, min_value: 1}

  - id: mostly-known
    description: At most half of the words are guessed.
    notes: Check that the old edition is Turkish, and that it was read well.
    type: expect_column_values_to_be_between
    kwargs: {column: guessed_share, max_value: 0.5}

  - id: few-guesses
    description: At most a tenth of the words are guessed.
    notes: List the stems with `corpus-forge lexicon missing`, add them, and build with `--lexicon`.
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: guessed_share, max_value: 0.1}

  - id: mono-mostly-known
    description: In the mean monolingual sentence, at most half of the words are guessed.
    notes: Check that the text is Turkish, and lower filters.max_guessed in the recipe.
    type: expect_column_values_to_be_between
    kwargs: {column: mono_guessed_share, max_value: 0.5}

  - id: mono-few-guesses
    description: In the mean monolingual sentence, at most a tenth of the words are guessed.
    notes: List the stems with `corpus-forge lexicon missing`, add them, and build with `--lexicon`.
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: mono_guessed_share, max_value: 0.1}

  - id: regression
    description: Your lexicons and suffixes misspell no word of the regression sentences.
    notes: Mend the row in your table, unless the spelling is meant.
    severity: warning
    type: expect_column_values_to_be_null
    kwargs: {column: respelled}

  - id: regression-accuracy
    description: The Ottomanizer spells 98% of the regression sentences' words right.
    notes: "`corpus-forge check --errors --lexicon FILE` lists the others."
    severity: warning
    type: expect_column_values_to_be_between
    kwargs: {column: regression_accuracy, min_value: 0.98}

  - id: same-lexicon
    description: The regression check and the report use the tables that the build used.
    notes: Give the build's files with `--lexicon` and `--suffixes`.
    severity: warning
    type: expect_column_values_to_be_null
    kwargs: {column: other_lexicon}
