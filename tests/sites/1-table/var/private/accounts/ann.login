BOX OF FORTUNE ACCOUNT 1 ed2b182d
{"keys":[],"password":"$argon2id$v=19$m=19456,t=2,p=1$E149sOJQXZE/0UJVWiGwWA$6f/0rgB5Z75Vzu9nRZhH/17CjAkYDu08+/Pzqtj+Shs","sysop":false,"banned":false,"since":"2027-01-04"}
