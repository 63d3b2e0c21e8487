from gaussviz.cli import main

raise SystemExit(main())
