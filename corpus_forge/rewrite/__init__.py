"""Translation without a network: word normaliser, morphemes, example memory, system combination."""
