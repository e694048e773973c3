"""Makes the default store from open lexicons. It runs when the package is built, never when it is used."""
