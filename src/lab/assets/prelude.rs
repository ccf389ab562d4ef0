// As a warning, this would come back as an error in every later cell.
#![deny(unconditional_recursion)]

use hanoi::prelude::*;
