"""`python -m crossfoot_addin`, which is how the ribbon and the Start menu start the add-in."""

from crossfoot_addin.cli import main

if __name__ == "__main__":
    main()
