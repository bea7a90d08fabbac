"""The ideas and reasons with which the coach explains a card in Schieber and Coiffeur."""
