"""The way back: Ottoman script -> old Turkish in Latin letters."""
