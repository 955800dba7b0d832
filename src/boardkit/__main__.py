from boardkit._cli import main

main()
