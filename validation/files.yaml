# A row for each file of the corpus. docs/validation.md lists the columns.
name: files
expectations:
  - id: file-hashes
    description: Each file is the one that the manifest lists.
    notes: Build again. To change a pair for good, use `corpus-forge review` and `--corrections`.
    type: expect_column_values_to_be_null
    kwargs: {column: tampered}
