from corpus_forge.cli.main import main

main()
