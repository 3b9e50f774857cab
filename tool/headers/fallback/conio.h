/* Stands in for the console of Windows, where programs wait for a key. */
#pragma once

int getch(void), _getch(void), getche(void), _getche(void);
int kbhit(void), _kbhit(void);
