# A row for each file of the corpus. docs/validation.md lists the columns.
name: files
expectations:
  - id: file-hashes
    description: Each file is the one that the manifest lists.
    notes: Build again. To change a pair for good, use `corpus-forge review` and `--corrections`.
    type: expect_column_values_to_be_null
    kwargs: {column: tampered}

  - id: schema
    description: Each Parquet table can be read, and has its columns and types.
    notes: Build again.
    type: expect_column_values_to_be_null
    kwargs: {column: schema_fault}

  - id: text-matches-table
    description: Line N of each text file is row N of its Parquet table.
    notes: Build again.
    type: expect_column_values_to_be_null
    kwargs: {column: text_fault}

  - id: line-counts
    description: The files of one split have as many lines each.
    notes: Find the lost line; the rule no-shift shows where the sides part.
    type: expect_column_values_to_be_null
    kwargs: {column: line_count_fault}

  - id: table-form
    description: A table made elsewhere is in Unicode form NFC.
    notes: Normalise the file to NFC.
    type: expect_column_values_to_be_null
    kwargs: {column: form_fault}
