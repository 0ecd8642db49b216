from tilefit.cli.main import main

main()
